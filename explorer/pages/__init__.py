"""The Streamlit pages, which hold widgets and no mathematics."""
