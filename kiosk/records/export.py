from kiosk.report.export import save_report as save_report
