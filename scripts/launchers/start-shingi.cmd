@echo off
rem Double-click this to open your archive in the browser.
title shingi
if not exist "%~dp0shingi.exe" goto still_zipped
"%~dp0shingi.exe" serve
rem Keeps an error on the screen.
if errorlevel 1 pause
exit /b

:still_zipped
chcp 65001 >nul
echo shingi.exe が見つかりません。ZIP ファイルを右クリックして「すべて展開」を選び、できたフォルダーから開いてください。 (Extract the whole ZIP file first.)
pause
exit /b 1
