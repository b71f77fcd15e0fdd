"""The page that the app is measured against: one stock slider and one Plotly chart."""

import numpy as np
import streamlit as st

level = st.slider("Level", 0.0, 10.0, 5.0)
trace = {"y": np.sin(np.arange(100) / (1 + level)).tolist(), "mode": "lines"}
st.plotly_chart({"data": [trace]})
