"""Each package here is one feature, with a `register` function. `app.FEATURES` lists them."""
