export const ChangesView = (): null => null;
