@echo off
rem Runs Brokerlab on the Node beside it. With no arguments, it serves the app and prints its link.
if "%~1"=="" (
  "%~dp0node\bin\node.exe" "%~dp0app\bin\brokerlab.js" serve --ui || pause
  exit /b
)
"%~dp0node\bin\node.exe" "%~dp0app\bin\brokerlab.js" %*
