subdir('support')
subdir('fuzz')
