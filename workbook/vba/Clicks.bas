' The way in from the Campaign tab, and from the buttons of a campaign workbook.
Option Explicit

Sub RibbonClick(control As IRibbonControl)
    RunAction control.Tag
End Sub

Sub RunAction(ByVal action As String)
    If action = "" Or action Like "*[!a-z_]*" Then
        MsgBox "End Cycle has no such action.", vbInformation, "End Cycle"
    ElseIf ActiveWorkbook Is Nothing Then
        MsgBox "Open a campaign workbook first. If one is open, press Enable Editing.", vbInformation, "End Cycle"
    Else
        RunPython "import endcycle.macros; endcycle.macros.run('" & action & "', '" & Spelt(ActiveWorkbook.Name) & "')"
    End If
End Sub

' The command passes through a shell, which would act on signs such as & and $ in a workbook's name.
Private Function Spelt(ByVal words As String) As String
    Dim i As Long
    For i = 1 To Len(words)
        Spelt = Spelt & Right$("000" & Hex$(AscW(Mid$(words, i, 1))), 4)
    Next i
End Function
