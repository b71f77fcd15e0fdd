"""Lets plain `streamlit run` serve a checkout."""

import streamlit as st

from explorer.server import settings

app = st.App(**settings())
