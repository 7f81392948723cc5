# Writes `output` as a list of initialisers of `type`: the path and the text of each matching file.
function(embed_files folder glob type output)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${glob})
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${folder}/${file} text)
    string(APPEND entries "${type}{\"${file}\", R\"pattern(${text})pattern\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${file})
  endforeach()
  file(WRITE ${output}.new "${entries}")
  # Leaves the time stamp alone if nothing changed.
  file(COPY_FILE ${output}.new ${output} ONLY_IF_DIFFERENT)
endfunction()
