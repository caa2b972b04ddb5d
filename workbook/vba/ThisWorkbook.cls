' Excel takes the help for a function only while some workbook is showing, which none is when the add-in opens.
Option Explicit

Private WithEvents watched As Application

Private Sub Workbook_Open()
    Set watched = Application
    Describe
End Sub

Private Sub watched_WorkbookActivate(ByVal Wb As Workbook)
    Describe
End Sub

Private Sub Describe()
    On Error GoTo later
    DescribeFunctions
    Set watched = Nothing
later:
    ThisWorkbook.Saved = True
End Sub
