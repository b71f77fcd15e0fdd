"""The mathematics and the layers that several boards show."""
