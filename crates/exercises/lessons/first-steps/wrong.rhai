// Mixes up east and west.
return "W";
