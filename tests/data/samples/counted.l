! a glider
2k@!
.O
2.O
3O
