"""The web server: Streamlit, and beside it a websocket for drags."""
