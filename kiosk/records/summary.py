from kiosk.report.summary import summarise as summarise
