' What End Cycle needs of Excel and xlwings has no call for. It is in VBA so that it is the same on Windows and a Mac.
Option Explicit
Option Private Module

' A used range with more cells than this is searched for its last filled row and column.
Private Const ROOMY As Long = 200000

' The filters that are lifted while End Cycle writes: sheet, table number (0 for the sheet's own), field, criteria.
Private lifted As Collection

' Answers "ok:" and a text, or "no:" and the reason. An error that got out would open the VBA debugger.
Function Serve(ByVal request As String, ByVal bookName As String, ByVal subject As String, ByVal detail As String) As String
    Dim book As Workbook, answer As String
    If TypeName(Application.Caller) = "Range" Then Exit Function
    On Error GoTo failed
    Set book = Workbooks(bookName)
    Select Case request
        Case "locate": answer = book.FullName
        Case "back up": book.SaveCopyAs detail
        Case "read": answer = Survey(book.Worksheets(subject))
        Case "turn to": TurnTo book.Worksheets(subject)
        Case "lift the filter on": LiftFilters book.Worksheets(subject)
        Case "put back the filter on": PutBackFilters book.Worksheets(subject)
        Case "show columns of": HideColumns book.Worksheets(subject), detail, False
        Case "hide columns of": HideColumns book.Worksheets(subject), detail, True
        Case "ask": answer = UnlessCancelled(Application.InputBox(subject, "End Cycle", detail, Type:=2))
        Case "ask for a file:": answer = UnlessCancelled(Application.GetOpenFilename(Title:=subject))
        Case Else: Err.Raise 5, , "The add-in is out of date. Run ""endcycle install"", and restart Excel."
    End Select
    Serve = "ok:" & answer
    Exit Function
failed:
    Serve = "no:" & Err.Description
End Function

Private Function UnlessCancelled(ByVal answer As Variant) As String
    If VarType(answer) <> vbBoolean Then UnlessCancelled = ">" & answer
End Function

Private Function Survey(ByVal page As Worksheet) As String
    Dim used As Range, bottom As Long, far As Long, formulas As Variant
    Set used = page.UsedRange
    bottom = used.Row + used.Rows.Count - 1
    far = used.Column + used.Columns.Count - 1
    formulas = used.HasFormula
    If IsNull(formulas) Then formulas = True
    If CDbl(bottom) * far > ROOMY Then
        bottom = LastFilled(page, bottom, far, True)
        far = LastFilled(page, bottom, far, False)
    End If
    Survey = bottom & " " & far & Flag(formulas) & Flag(page.ProtectContents) & Flag(IsFiltered(page)) _
        & Flag(page.Parent.ProtectStructure)
End Function

Private Function Flag(ByVal condition As Boolean) As String
    If condition Then Flag = " 1" Else Flag = " 0"
End Function

' Cells that are only formatted count as used. Find would skip filtered rows, and change the person's Find settings.
Private Function LastFilled(ByVal page As Worksheet, ByVal bottom As Long, ByVal far As Long, ByVal byRow As Boolean) As Long
    Dim low As Long, high As Long, middle As Long, rest As Range
    low = 1
    If byRow Then high = bottom Else high = far
    Do While low < high
        middle = (low + high + 1) \ 2
        If byRow Then
            Set rest = page.Range(page.Cells(middle, 1), page.Cells(high, far))
        Else
            Set rest = page.Range(page.Cells(1, middle), page.Cells(bottom, high))
        End If
        If Application.WorksheetFunction.CountA(rest) > 0 Then low = middle Else high = middle - 1
    Loop
    LastFilled = low
End Function

Private Sub TurnTo(ByVal page As Worksheet)
    If page.Visible <> xlSheetVisible Then Exit Sub
    page.Parent.Activate
    page.Activate
End Sub

Private Sub HideColumns(ByVal page As Worksheet, ByVal numbers As String, ByVal hide As Boolean)
    Dim column As Variant
    For Each column In Split(numbers, " ")
        page.Columns(CLng(column)).Hidden = hide
    Next column
End Sub

Private Function FilterOf(ByVal page As Worksheet, ByVal table As Long) As AutoFilter
    If table > 0 Then
        If page.ListObjects(table).ShowAutoFilter Then Set FilterOf = page.ListObjects(table).AutoFilter
    ElseIf page.AutoFilterMode Then
        Set FilterOf = page.AutoFilter
    End If
End Function

Private Function IsFiltered(ByVal page As Worksheet) As Boolean
    Dim table As Long
    IsFiltered = page.FilterMode
    For table = 1 To page.ListObjects.Count
        If Not FilterOf(page, table) Is Nothing Then IsFiltered = IsFiltered Or FilterOf(page, table).FilterMode
    Next table
End Function

Private Sub LiftFilters(ByVal page As Worksheet)
    Dim table As Long, field As Long, found As AutoFilter
    If lifted Is Nothing Then Set lifted = New Collection
    For table = 0 To page.ListObjects.Count
        Set found = FilterOf(page, table)
        If Not found Is Nothing Then
            For field = 1 To found.Filters.Count
                If found.Filters(field).On Then Remember page, table, field, found.Filters(field)
            Next field
            If table > 0 And found.FilterMode Then found.ShowAllData
        End If
    Next table
    If page.FilterMode Then page.ShowAllData
End Sub

' Excel does not give out the criteria of a filter by colour, rank or ticked dates, so that one stays lifted.
Private Sub Remember(ByVal page As Worksheet, ByVal table As Long, ByVal field As Long, ByVal criteria As Object)
    Dim joined As Long, first As Variant, other As Variant, i As Long
    On Error GoTo unknown
    joined = criteria.Operator
    first = criteria.Criteria1
    If joined = xlFilterValues Then
        ' Each ticked value is given out with = before it, and is taken back bare.
        For i = LBound(first) To UBound(first)
            If Len(first(i)) > 1 Then first(i) = Mid$(first(i), 2)
        Next i
    ElseIf joined = xlAnd Or joined = xlOr Then
        If criteria.Count > 1 Then other = criteria.Criteria2 Else joined = 0
    ElseIf joined <> 0 Then
        Exit Sub
    End If
    lifted.Add Array(page.Name, table, field, first, joined, other)
unknown:
End Sub

Private Sub PutBackFilters(ByVal page As Worksheet)
    Dim i As Long, kept As Variant
    If lifted Is Nothing Then Exit Sub
    For i = lifted.Count To 1 Step -1
        kept = lifted(i)
        If kept(0) = page.Name Then
            lifted.Remove i
            PutBack page, kept
        End If
    Next i
End Sub

Private Sub PutBack(ByVal page As Worksheet, ByVal kept As Variant)
    Dim area As Range
    On Error GoTo lost
    Set area = FilterOf(page, kept(1)).Range
    If kept(4) = 0 Then
        area.AutoFilter kept(2), kept(3)
    ElseIf kept(4) = xlFilterValues Then
        area.AutoFilter kept(2), kept(3), xlFilterValues
    Else
        area.AutoFilter kept(2), kept(3), kept(4), kept(5)
    End If
lost:
End Sub
