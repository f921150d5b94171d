"""Who supplied whom, and how dense was the market?"""
