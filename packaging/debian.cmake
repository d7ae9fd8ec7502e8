# CPack runs this on the staged files, for the places where Debian differs from other systems.
if(CPACK_GENERATOR STREQUAL DEB)
  set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
  file(RENAME ${share}/doc/zoe/LICENSE ${share}/doc/zoe/copyright)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${share}/man/man1/zoe.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
