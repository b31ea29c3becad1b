"""How often descriptions alone give a message to the right bot, with CLINC150's ten domains as ten bots.

    python tools/benchmarks/routing.py DATA/clinc150/test.csv

The data is by Larson et al. (2019). Each message is said in a new room. The descriptions are model-written, from the
names of the domains and their intents.
"""

import argparse
import asyncio
import csv
import tempfile
import time
from pathlib import Path

import yaml

from sabia.sdk.testing import Chat

# Each domain's description, and its intents.
DOMAINS = {
    "banking": (
        "Bank accounts: balances, transfers, transactions, paying bills, checks, routing numbers, PINs, fraud, "
        "frozen accounts, interest rates and spending history.",
        "transfer transactions balance freeze_account pay_bill bill_balance bill_due interest_rate routing min_payment "
        "order_checks pin_change report_fraud account_blocked spending_history",
    ),
    "credit_cards": (
        "Credit cards: credit scores, limits, APR, rewards, lost or damaged cards, declined cards, applications, "
        "expiry dates and foreign transaction fees.",
        "credit_score report_lost_card credit_limit rewards_balance new_card application_status card_declined "
        "international_fees apr redeem_rewards credit_limit_change damaged_card replacement_card_duration "
        "improve_credit_score expiration_date",
    ),
    "dining": (
        "Food and cooking: recipes, ingredients, nutrition, calories, how long food keeps, meal ideas, "
        "restaurant suggestions, reviews and table reservations.",
        "recipe restaurant_reviews calories nutrition_info restaurant_suggestion ingredients_list "
        "ingredient_substitution cook_time food_last meal_suggestion restaurant_reservation confirm_reservation "
        "how_busy cancel_reservation accept_reservations",
    ),
    "home": (
        "Life at home: shopping lists, to-do lists, reminders, the calendar, playing music, playlists, "
        "smart home devices, and online orders.",
        "shopping_list shopping_list_update next_song play_music update_playlist todo_list todo_list_update calendar "
        "calendar_update what_song order order_status reminder reminder_update smart_home",
    ),
    "commute": (
        "Cars and commuting: traffic, directions, distances, my location, ride hailing, fuel, mileage, oil changes, "
        "tires, jump starts and car maintenance.",
        "traffic directions gas gas_type distance current_location mpg oil_change_when oil_change_how jump_start uber "
        "schedule_maintenance last_maintenance tire_pressure tire_change",
    ),
    "travel": (
        "Travel: booking flights, hotels and rental cars, flight status, luggage, visas, vaccines, travel alerts, "
        "sights, time zones, exchange rates, plugs, and translating into other languages.",
        "book_flight book_hotel car_rental travel_suggestion travel_alert travel_notification carry_on timezone "
        "vaccines translate flight_status international_visa lost_luggage plug_type exchange_rate",
    ),
    "utility": (
        "Everyday tools: the time, the date, alarms, timers, the weather, phone calls, text messages, finding my "
        "phone, sharing my location, arithmetic, unit conversion, spelling, definitions, coins and dice.",
        "time alarm share_location find_phone weather text spelling make_call timer date calculator "
        "measurement_conversion flip_coin roll_dice definition",
    ),
    "work": (
        "Work: vacation days, time off requests, holidays, meetings, payday, salary, direct deposit, taxes, W-2 forms, "
        "401k and health insurance.",
        "direct_deposit pto_request taxes payday w2 pto_balance pto_request_status next_holiday insurance "
        "insurance_change schedule_meeting pto_used meeting_schedule rollover_401k income",
    ),
    "small_talk": (
        "Small talk: greetings, thanks, goodbyes, jokes, fun facts, the meaning of life, who you are, your name, "
        "your age, your hobbies, your pets, and who made you.",
        "greeting goodbye tell_joke where_are_you_from how_old_are_you what_is_your_name who_made_you thank_you "
        "what_can_i_ask_you what_are_your_hobbies do_you_have_pets are_you_a_bot meaning_of_life who_do_you_work_for "
        "fun_fact",
    ),
    "meta": (
        "The assistant's settings: its name, my name, its language, accent, volume and speed, whispering, resetting, "
        "syncing a phone, repeating, cancelling, and yes, no or maybe.",
        "change_ai_name change_user_name cancel user_name reset_settings whisper_mode repeat no yes maybe "
        "change_language change_accent change_volume change_speed sync_device",
    ),
}
NORMS = """
norms:
  - {id: open, event: room_created, oblige: {who: bots, do: [join]}}
  - {id: best, when: {from: person, to: bots}, oblige: {who: bots, pick: relevance}}
"""


async def measure(path: Path, folder: Path) -> None:
    domain_of = {intent: domain for domain, (_, intents) in DOMAINS.items() for intent in intents.split()}
    with path.open(encoding="utf-8") as file:
        rows = [(row["text"], domain_of[row["intent"]]) for row in csv.DictReader(file) if row["intent"] != "oos"]
    bots = {
        name: {"name": f"Bot {name}", "role": "assistant", "description": each[0]} for name, each in DOMAINS.items()
    }
    # A handle must not be a word that a message may start with, or it would be a mention.
    (folder / "app.yaml").write_text(yaml.safe_dump({"name": "ten", "bots": {f"b_{k}": v for k, v in bots.items()}}))
    (folder / "norms.yaml").write_text(NORMS)
    places, started = [], time.process_time()
    for text, domain in rows:
        chat = Chat(folder)
        await chat.say(text)
        places.append([each.member for each in chat.why().ranking].index(f"b_{domain}"))
    cost = (time.process_time() - started) * 1000 / len(rows)
    first, two = (sum(place < most for place in places) / len(rows) for most in (1, 2))
    print(f"{len(rows)} messages: right first {first:.1%}, among the first two {two:.1%}; {cost:.1f} ms of CPU each")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(parser.parse_args().csv, Path(scratch)))
