say(`devices: ${column("nodes", 3).join(" ")}`);
enter("#nodes select", "tpu");
say(`on tpu: ${column("nodes", 1).join(" ")}`);
