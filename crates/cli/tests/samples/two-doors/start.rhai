return "stop";
