"""Thin Streamlit pages: a board, the widgets that post events to it, and Plotly charts."""
