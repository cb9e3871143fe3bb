// This runs once a round. It returns your move.
return "N";
