# Writes `output` as a list of LibraryFile initialisers, one for each file of patterns/.
function(embed_library folder output)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.rle)
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${folder}/${file} text)
    string(APPEND entries "LibraryFile{\"${file}\", R\"pattern(${text})pattern\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${file})
  endforeach()
  file(WRITE ${output}.new "${entries}")
  # Leaves the time stamp alone if nothing changed.
  file(COPY_FILE ${output}.new ${output} ONLY_IF_DIFFERENT)
endfunction()
