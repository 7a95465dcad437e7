subdir('transcript')
subdir('loader')
subdir('null')
