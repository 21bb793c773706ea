mod galaxy;
