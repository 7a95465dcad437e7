subdir('loader')
subdir('null')
subdir('go')
if get_option('cli')
  subdir('sources')
  subdir('cli')
endif
subdir('data')
