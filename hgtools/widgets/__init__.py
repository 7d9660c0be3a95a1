"""The workbench: widgets for JupyterLab."""
