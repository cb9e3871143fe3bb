// Start from your answer to Ripples.
mark(view.portals[0][0]);
print(view.through(view.portals[0][0]));
return "stop";
