; Installs for one user, so it needs no administrator. The build defines VERSION, FILES (a folder),
; REMOVALS (a script that deletes just those files), ICON and OUTPUT.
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
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\lifescope.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Lifescope will be removed. Your patterns, rules, scripts and settings stay."
!insertmacro MUI_PAGE_COMPONENTS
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
!macroend

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section "Lifescope"
  SectionIn RO
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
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
  ClearErrors
  Delete "$INSTDIR\lifescope.exe"
  ${If} ${Errors}
    MessageBox MB_OK|MB_ICONSTOP "Close Lifescope first." /SD IDOK
    Abort
  ${EndIf}
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Lifescope.lnk"
  !insertmacro Release .rle
  !insertmacro Release .mc
  DeleteRegKey HKCU "Software\Classes\${CLASS}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro TellExplorer
SectionEnd
