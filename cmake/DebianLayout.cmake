# Run by CPack on the staged files, to put them where and as Debian wants them.

set(root ${CPACK_TEMPORARY_DIRECTORY})
set(share ${root}/usr/share)

# They will hold secrets. systemd reads them as root, before it changes user.
file(COPY ${share}/allot/examples/server.env ${share}/allot/examples/agent.env DESTINATION ${root}/etc/allot
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(RENAME ${share}/doc/allot/LICENSE ${share}/doc/allot/copyright)
execute_process(COMMAND gzip -9n ${share}/man/man1/allot.1 COMMAND_ERROR_IS_FATAL ANY)
# Whatever the builder's umask.
execute_process(COMMAND find ${root} -type d -exec chmod 755 {} + COMMAND_ERROR_IS_FATAL ANY)
