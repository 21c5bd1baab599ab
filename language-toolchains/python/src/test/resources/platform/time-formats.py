import os
import time
from datetime import UTC, date, datetime

moment = datetime(2025, 3, 4, 5, 6, 7, 8, UTC)
for flag in ("", "-", "_", "0", "^", "#", "5"):
    print(moment.strftime("|".join(f"%{flag}{letter}" for letter in "aBdeHIjklmpPSuyY")))
print(moment.strftime("%Q %Ey %Od %Z %z %f %% %l:%M 100%"), date(2025, 1, 1).strftime("é %-j"))

for zone in ("Europe/Berlin", "America/New_York", "Asia/Kolkata", "IST-5:30", "Australia/Sydney"):
    os.environ["TZ"] = zone
    time.tzset()
    print(time.tzname, time.timezone, time.altzone, time.daylight)
    for seconds in (1_800_000_000, 1_814_400_000):
        local = time.localtime(seconds)
        print(time.strftime("%F %T %Z %z %s", local), time.mktime(local), local.tm_isdst)
        print(datetime.fromtimestamp(seconds).astimezone(), time.ctime(seconds))
    print([datetime(2027, 10, 31, 2, 30, fold=fold).timestamp() for fold in (0, 1)])
