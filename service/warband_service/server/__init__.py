"""Running the application on uvicorn."""
