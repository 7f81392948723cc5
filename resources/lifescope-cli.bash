# Bash completion for lifescope-cli. The options come from the command's own help.
_lifescope_cli() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  if ((COMP_CWORD == 1)); then
    words="run info convert identify census search solve catalyse synthesise merge render --help --version"
  elif [[ $COMP_CWORD == 2 && ${COMP_WORDS[1]} == solve ]]; then
    words="parent stable periodic"
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --rule ]]; then
    words="Life HighLife DayAndNight Seeds DryLife tlife LifeHistory LifeSuper WireWorld BriansBrain JvN29"
  elif [[ $word == -* ]]; then
    local command=("${COMP_WORDS[1]}")
    [[ ${command[0]} != solve ]] || command+=("${COMP_WORDS[2]}")
    words=$("$1" "${command[@]}" --help 2>/dev/null | grep -o -- '--[a-z-]\+')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _lifescope_cli lifescope-cli
