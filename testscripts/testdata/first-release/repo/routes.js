app.post("/cart", save);
