import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/queries.ts";
import { startI18n } from "./i18n.ts";
import { router } from "./router.tsx";
import { startTheme } from "./shell/theme.ts";

startTheme();

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root element.");

void startI18n().then(() =>
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </StrictMode>,
  ),
);
