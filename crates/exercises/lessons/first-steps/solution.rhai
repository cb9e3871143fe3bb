return "E";
