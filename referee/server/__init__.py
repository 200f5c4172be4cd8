"""What a computer at home adds to the web app: waitress, threads and the network."""
