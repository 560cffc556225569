@echo off
rem Install Sense Annotator from this folder, with no network: install.bat [FOLDER]
setlocal
set python=py -@PYTHON@
%python% -c "" >nul 2>&1
if errorlevel 1 set python=python
%python% -c "" >nul 2>&1
if errorlevel 1 goto missing
%python% "%~dp0install.py" %*
set status=%errorlevel%
goto done

:missing
echo Sense Annotator: this kit needs Python @PYTHON@. Install that first
set status=1

:done
if "%~1"=="" pause
exit /b %status%
