# The words by which the bot tells what a dialog's controls do. `dialog_words` in the user's config adds to each list.
#
# A phrase must match a control's whole label, or a whole clause of it. `...` stands for any words and `*` for any
# letters. Capitals, accents and punctuation do not count. Where several phrases match, the longest decides, and among
# equals the first list below does.

# These are never clicked. Neither is a label that holds a price.
never: [
  ... subscri* ..., ... buy ..., ... purchase ..., ... shop* ..., ... order ..., ... pay ..., ... checkout ...,
  ... trial ..., ... offer* ..., ... upgrade ..., ... premium ..., ... install ..., ... download ..., ... log in ...,
  ... login ..., ... sign in ..., ... sign up ..., ... sign out ..., ... signin ..., ... signup ..., ... register ...,
  ... account* ..., ... verif* ..., ... human ..., ... robot ..., ... captcha ..., skip to ...,
  ... continue without ads ..., i don't want to miss ..., i don't want to lose ...,
  # German, French, Spanish, Italian, Dutch and Portuguese, here and below
  ... abo ..., ... abonn* ..., ... kaufen ..., ... bezahlen ..., ... anmelden ..., ... registrieren ...,
  ... weiter ohne werbung ...,
  ... payer ..., ... acheter ..., ... connecter ..., ... continuer sans pub* ...,
  ... suscri* ..., ... paga* ..., ... comprar ..., ... continuar sin anuncios ..., ... continuar sin publicidad ...,
  ... abbona* ..., ... acquista* ..., ... continua senza pubblicità ...,
  ... betaal* ..., ... betalen ..., ... doorgaan zonder advertenties ...,
  ... assin* ..., ... subscrev* ..., ... continuar sem anúncios ...,
]

# These agree to something. The bot clicks one only in a consent dialog, and only under `consent: accept`.
agree: [
  ... accept* ..., ... agree* ..., ... allow* ..., yes ...,
  ... akzeptieren ..., ... zustimmen ..., ... einverstanden ..., ... annehmen ..., ... erlauben ..., ja ...,
  ... autoriser ..., ... d'accord ..., oui ...,
  ... acept* ..., ... permitir ..., sí ...,
  ... accett* ..., ... acconsent* ...,
  ... akkoord ..., ... toestaan ...,
  ... aceit* ..., ... concordo ..., sim ...,
]

# These refuse consent, or whatever else a dialog asks for.
refuse: [
  ... reject ..., ... decline ..., ... refuse ..., ... deny ..., ... disagree ..., ... decline offer, ... decline the offer,
  ... do not accept ..., ... do not agree ..., ... do not allow ..., ... do not consent ...,
  ... don't accept ..., ... don't agree ..., ... don't allow ..., ... don't consent ...,
  ... necessary only ..., ... necessary cookies only ..., ... only necessary ..., ... only strictly necessary ...,
  ... essential only ..., ... essential cookies only ..., ... only essential ..., ... required only ...,
  ... continue without ..., ... play without ..., ... proceed without ...,
  ... ablehnen ..., ... verweigern ..., ... nicht zustimmen ..., ... nicht akzeptieren ..., ... nicht einverstanden ...,
  ... nur notwendige* ..., ... nur essen* ..., ... nur erforderliche* ..., weiter ohne ..., ohne ... fortfahren,
  fortfahren ohne ...,
  ... refuser ..., ... rejeter ..., ... n'accepte pas ..., ... pas d'accord ..., continuer sans ...,
  ... uniquement les ... nécessaires, ... nécessaires uniquement, ... essentiels uniquement,
  ... rechaz* ..., ... denegar ..., ... no acept* ..., ... no permitir ..., continuar sin ..., seguir sin ...,
  ... solo ... necesarias, ... solo ... esenciales,
  ... rifiut* ..., ... nega ..., ... non accett* ..., ... non acconsent* ..., continua senza ..., continuare senza ...,
  ... solo ... necessari, ... solo ... essenziali,
  ... weiger* ..., ... afwijzen ..., ... niet akkoord ..., ... niet accepteren ..., ... niet toestaan ...,
  doorgaan zonder ..., ga door zonder ..., verder zonder ..., ... alleen noodzakelijk* ..., ... alleen functione* ...,
  ... rejeit* ..., ... recus* ..., ... não aceit* ..., ... não concordo ..., continuar sem ...,
  ... apenas ... necessários, ... somente ... necessários, ... apenas ... essenciais,
]

# These turn a dialog down too. In a consent dialog they may store no refusal, so its preferences are tried first.
cancel: [
  cancel, "no", no thanks ..., no thank you ..., not now, not today, not interested, i'm not interested, never mind,
  later, maybe later, remind me later, i don't want ..., i dont want ..., i do not want ..., i don't need ...,
  abbrechen, nein, nein danke, später, vielleicht später, nicht jetzt, jetzt nicht, ich möchte kein* ...,
  ich möchte nicht ..., ich will kein* ..., ich will nicht ...,
  annuler, non, non merci, plus tard, pas maintenant, je ne veux pas ..., je ne souhaite pas ...,
  cancelar, no gracias, ahora no, más tarde, no quiero ...,
  annulla, no grazie, non ora, più tardi, non voglio ...,
  annuleren, annuleer, nee, nee bedankt, nee dank je, niet nu, misschien later, ik wil geen ..., ik wil niet ...,
  não, não obrigad*, agora não, mais tarde, não quero ...,
]

# These go on, and may agree by doing so. One is clicked only if it is its dialog's one control.
proceed: [ok, okay, got it, ok got it, continue, continue to site, understood]

# These close a dialog, as its cross does.
close: [
  x, esc, close ..., dismiss ..., ... close, ... close button, ... close btn, ... close icon, ... dismiss, skip ...,
  skip to game, skip to the game, continue to game, continue to the game, continue to puzzle, continue to the puzzle,
  continue to *rdle,
  schließen, überspringen, fermer, ignorer, passer, cerrar, omitir, saltar, chiudi, salta, sluiten, overslaan, fechar, pular,
]

# These stand beside the Play button of a start screen, and do not make that screen a question.
menu: [how to play, help, rules, instructions, tutorial, about, settings, options, stats, statistics, hard, hard mode]

# A label starts the game if it is made of `start` and `filler` words, and perhaps the name of the mode that was asked
# for. `deal` words count too, except on an official site, where they could lead to another puzzle.
start: [play, playing, start, begin, go, enter, proceed, continue, ready]
deal: [new, random, classic, easy, normal, medium, solo, single, guest, letter, letters, 5letter, 5letters]
filler: [let, i, m, s, click, tap, here, to, the, a, as, my, today, player, now, game, puzzle, word, guess, guessing, mode,
  "5", five, "*rdle"]

# These begin a new clause, so that "Reject and subscribe" is not taken for a refusal.
conjunctions: [and, or, with, und, oder, mit, et, ou, avec, "y", o, con, e, en, met, com]

# No control that goes on is clicked in a dialog whose text holds one of these.
consent_text: [cookie*, consent*, privacy, tracking, datenschutz*, einwilligung*, confidentialité, privacidad*, consenso,
  toestemming]
selling_text: [subscri*, per month, per week, per year, free trial, password, abonn*, suscri*, abbona*, assinatura]
