"""The Teach page: takes of new actions, and a model made from them."""
