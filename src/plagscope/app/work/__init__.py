"""Reading and checking, which run in processes of their own."""
