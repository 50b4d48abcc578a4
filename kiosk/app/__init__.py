"""The one loop, and the ways to put it together: exhibit, simulator, terminal and exhibit."""
