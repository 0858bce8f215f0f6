export const ActivityView = (): null => null;
