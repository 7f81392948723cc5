# CPack runs this on the staged files. Debian wants a changelog, and it and the manuals compressed.
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
set(changelog ${share}/doc/lifescope/changelog)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${changelog} "lifescope (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Lifescope ${CPACK_PACKAGE_VERSION}. Its history is in its git repository.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
file(CHMOD ${changelog} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
file(GLOB manuals ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${changelog} ${manuals} COMMAND_ERROR_IS_FATAL ANY)
