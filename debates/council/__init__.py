"""The council: should this money be spent?"""
