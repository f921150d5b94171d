"""The names of months and weekdays, folded, as datelines in English, French and German print them."""

MONTHS = (
    "january janvier januar janner jan janv", "february fevrier februar feb febr fev fevr", "march mars marz maerz mar",
    "april avril apr avr", "may mai", "june juin juni jun", "july juillet juli jul juil juill", "august aout aug",
    "september septembre sep sept septbr", "october octobre oktober oct okt octbr oktbr", "november novembre nov novbr",
    "december decembre dezember dec dez decbr dezbr",
)  # fmt: skip
WEEKDAYS = (
    "monday lundi montag", "tuesday mardi dienstag", "wednesday mercredi mittwoch", "thursday jeudi donnerstag",
    "friday vendredi freitag", "saturday samedi samstag sonnabend", "sunday dimanche sonntag",
)  # fmt: skip
