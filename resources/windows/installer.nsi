; Installs for one user, so it needs no administrator. The build defines VERSION, FILES (a folder),
; CONTENTS (a script that inserts the macro FILE or FOLDER for each thing in it), ICON and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name Lifescope
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Lifescope"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Lifescope"
!define CLASS "Lifescope.Pattern"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Lifescope
VIAddVersionKey FileDescription "Lifescope's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\lifescope.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Lifescope will be removed. Your patterns, rules, scripts and settings stay."
!insertmacro MUI_PAGE_COMPONENTS
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckChosenFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; The program that had the extension gets it back when Lifescope is removed.
!macro Claim EXTENSION
  ReadRegStr $0 HKCU "Software\Classes\${EXTENSION}" ""
  ${If} $0 != "${CLASS}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "Before${EXTENSION}" $0
    WriteRegStr HKCU "Software\Classes\${EXTENSION}" "" "${CLASS}"
  ${EndIf}
  WriteRegStr HKCU "Software\Classes\${EXTENSION}\OpenWithProgids" "${CLASS}" ""
!macroend

!macro Release EXTENSION
  ReadRegStr $0 HKCU "Software\Classes\${EXTENSION}" ""
  ReadRegStr $1 HKCU "${UNINSTALL_KEY}" "Before${EXTENSION}"
  ${If} $0 == "${CLASS}"
    DeleteRegValue HKCU "Software\Classes\${EXTENSION}" ""
    ${If} $1 != ""
      WriteRegStr HKCU "Software\Classes\${EXTENSION}" "" $1
    ${EndIf}
  ${EndIf}
  DeleteRegValue HKCU "Software\Classes\${EXTENSION}\OpenWithProgids" "${CLASS}"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "Software\Classes\${EXTENSION}\OpenWithProgids"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "Software\Classes\${EXTENSION}"
!macroend

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

!macro ForContents FOR_FILE FOR_FOLDER
  !define FILE ${FOR_FILE}
  !define FOLDER ${FOR_FOLDER}
  !include "${CONTENTS}"
  !undef FILE
  !undef FOLDER
!macroend

!macro Ignore PATH
!macroend

!macro Remove PATH
  Delete "${PATH}"
!macroend

!macro RemoveIfEmpty PATH
  RMDir "${PATH}"
!macroend

!macro NoteIfThere PATH
  ${If} ${FileExists} "${PATH}"
    StrCpy $0 "${PATH}"
  ${EndIf}
!macroend

; Work that was saved over an example would be lost with the next upgrade.
!macro Protect PATH
  SetFileAttributes "${PATH}" READONLY
!macroend

!macro Refuse TEXT
  MessageBox MB_OK|MB_ICONSTOP "${TEXT}" /SD IDOK
  SetErrorLevel 2
  Abort
!macroend

; A program cannot be opened for writing while it runs.
!macro RefuseIfRunning PATH
  ${If} ${FileExists} "${PATH}"
    SetFileAttributes "${PATH}" NORMAL
    ClearErrors
    FileOpen $0 "${PATH}" a
    ${If} ${Errors}
      !insertmacro Refuse "Close Lifescope first."
    ${EndIf}
    FileClose $0
  ${EndIf}
!macroend

; Before this build, a program's arguments cannot be UTF-8.
Function .onInit
  ${IfNot} ${AtLeastBuild} 18362
    !insertmacro Refuse "Lifescope needs Windows 10, version 1903, or later."
  ${EndIf}
FunctionEnd

Function RefuseToReplaceFiles
  StrCpy $0 ""
  !insertmacro ForContents NoteIfThere Ignore
  !insertmacro NoteIfThere "$INSTDIR\uninstall.exe"
  ${If} $0 != ""
    !insertmacro Refuse "$0 would be replaced. Choose another folder."
  ${EndIf}
FunctionEnd

; The installed copy's own files are about to go.
Function CheckChosenFolder
  ReadRegStr $1 HKCU "${UNINSTALL_KEY}" InstallLocation
  ${If} $1 != $INSTDIR
    Call RefuseToReplaceFiles
  ${EndIf}
FunctionEnd

; Two copies would share one shortcut and one entry in Settings.
Function RemoveInstalledCopy
  ReadRegStr $1 HKCU "${UNINSTALL_KEY}" InstallLocation
  ${If} $1 == ""
  ${OrIfNot} ${FileExists} "$1\uninstall.exe"
    Return
  ${EndIf}
  retry:
  ExecWait '"$1\uninstall.exe" /S _?=$1' $0
  ${If} $0 != 0
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close Lifescope first." /SD IDCANCEL IDRETRY retry
    SetErrorLevel 2
    Abort
  ${EndIf}
  Delete "$1\uninstall.exe"
  RMDir "$1"
FunctionEnd

Section "Lifescope"
  SectionIn RO
  Call CheckChosenFolder
  Call RemoveInstalledCopy
  Call RefuseToReplaceFiles
  SetErrorLevel 0
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  !insertmacro ForContents Protect Ignore
  WriteUninstaller "$INSTDIR\uninstall.exe"
  ; This is the folder in which the shortcut starts, and so the first that Save offers.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Lifescope.lnk" "$INSTDIR\lifescope.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Lifescope
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\lifescope.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section "Open .rle and .mc files"
  WriteRegStr HKCU "Software\Classes\${CLASS}" "" "Life pattern"
  WriteRegStr HKCU "Software\Classes\${CLASS}\DefaultIcon" "" "$INSTDIR\lifescope.exe,0"
  WriteRegStr HKCU "Software\Classes\${CLASS}\shell\open\command" "" '"$INSTDIR\lifescope.exe" "%1"'
  !insertmacro Claim .rle
  !insertmacro Claim .mc
  !insertmacro TellExplorer
SectionEnd

Section Uninstall
  !insertmacro RefuseIfRunning "$INSTDIR\lifescope.exe"
  !insertmacro RefuseIfRunning "$INSTDIR\lifescope-cli.exe"
  !insertmacro ForContents Remove RemoveIfEmpty
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Lifescope.lnk"
  !insertmacro Release .rle
  !insertmacro Release .mc
  DeleteRegKey HKCU "Software\Classes\${CLASS}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro TellExplorer
SectionEnd
