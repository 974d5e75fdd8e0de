std = "lua54"
max_line_length = false -- stylua sets the width
