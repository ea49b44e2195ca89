"""Works out the postage for a parcel."""

import math

answer = input("Weight in grams: ")
while not answer.isdigit() or int(answer) == 0:
    answer = input("A whole number above 0, please: ")

grams = int(answer)
if grams > 2000:
    print("That is too heavy.")
else:
    print(f"Postage: {math.ceil(grams / 100) * 2} coins")
