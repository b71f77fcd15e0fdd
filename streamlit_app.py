"""Lets plain `streamlit run` serve a checkout."""

import streamlit as st

from explorer.hosts.server.app import settings

app = st.App(**settings())
