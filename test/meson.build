subdir('support')
subdir('unit')
subdir('signals')
subdir('fuzz')
