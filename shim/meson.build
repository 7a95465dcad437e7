subdir('loader')
subdir('null')
