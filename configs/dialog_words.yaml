# The words by which the bot tells what a dialog's controls do. `dialog_words` in the user's config adds to each list.
#
# A phrase must match a control's whole label, or a whole clause of it. `...` stands for any words and `*` for any
# letters. Capitals, accents and punctuation do not count. Where several phrases match, the longest decides, and among
# equals the first list below does.

# These are never clicked. Neither is a label that holds a price. Doing without advertisements is something to be bought.
never: [
  ... subscri* ..., ... buy ..., ... purchase ..., ... shop* ..., ... order ..., ... pay* ..., ... checkout ...,
  ... trial ..., ... offer* ..., ... upgrade ..., ... premium ..., ... install ..., ... download ..., ... log in ...,
  ... login ..., ... sign in ..., ... sign up ..., ... sign out ..., ... signin ..., ... signup ..., ... register ...,
  ... account* ..., ... verif* ..., ... human ..., ... robot ..., ... captcha ..., ... without changing ...,
  ... without ads ..., ... without advert* ..., ... i don't want ... ads, ... i don't want to miss ...,
  ... i don't want to lose ...,
  # German, French, Spanish, Italian, Dutch and Portuguese, here and below
  ... abo ..., ... abonn* ..., ... kaufen ..., ... bezahlen ..., ... anmelden ..., ... registrieren ...,
  ... ohne werbung ...,
  ... acheter ..., ... connecter ..., ... sans pub* ...,
  ... suscri* ..., ... paga* ..., ... comprar ..., ... sin anuncios ..., ... sin publicidad ...,
  ... abbona* ..., ... acquista* ..., ... senza pubblicità ...,
  ... betaal* ..., ... betalen ..., ... zonder advertenties ..., ... zonder reclame ...,
  ... assin* ..., ... subscrev* ..., ... sem anúncios ..., ... sem publicidade ...,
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
  ... reject ..., ... decline ..., ... refuse ..., ... deny ..., ... disagree ..., decline offer, decline the offer,
  opt out, ... do not accept ..., ... do not agree ..., ... do not allow ..., ... do not consent ...,
  ... don't accept ..., ... don't agree ..., ... don't allow ..., ... don't consent ...,
  ... necessary ... only, ... essential ... only, ... required ... only, ... only ... necessary ...,
  ... only essential ..., ... only required ..., continue without accept* ..., continue without agree* ...,
  continue without consent* ..., continue without cookies, continue without tracking,
  ... ablehnen ..., ich lehne ab, ... verweigern ..., ... nicht zustimmen ..., ich stimme nicht zu,
  ... nicht akzeptieren ..., ... nicht einverstanden ..., ... nicht einwilligen ..., ... nicht erlauben ...,
  ... nicht zulassen ..., ... nur ... notwendige* ..., ... nur essen* ..., ... nur erforderliche* ...,
  ... ohne zustimmung ..., ... ohne einwilligung ..., ... ohne zu akzeptieren ..., ... ohne akzeptieren ...,
  ... refuser ..., ... rejeter ..., ... interdire ..., ... n'accepte pas ..., ... pas d'accord ..., ne pas accepter ...,
  ne pas autoriser ..., ... sans accepter ..., ... sans consentir ..., ... uniquement les ... nécessaires,
  ... nécessaires uniquement, ... essentiels uniquement,
  ... rechaz* ..., ... denegar ..., ... no acept* ..., ... no permitir ..., no consentir, no estoy de acuerdo,
  ... sin aceptar ..., ... solo ... necesari*, ... solo ... esenciales,
  ... rifiut* ..., ... nega ..., ... non accett* ..., ... non acconsent* ..., non consentire, ... senza accettare ...,
  ... solo ... necessari, ... solo ... essenziali, ... solo ... tecnici,
  ... weiger* ..., ... afwijzen ..., ... niet akkoord ..., ... niet accepteren ..., ... niet toestaan ...,
  geen toestemming ..., ... zonder te accepteren ..., ... alleen noodzakelijk* ..., ... alleen functione* ...,
  ... alleen essenti* ...,
  ... rejeit* ..., ... recus* ..., discordo, ... não aceit* ..., ... não concordo ..., não consentir, não permitir ...,
  ... sem aceitar ..., ... apenas ... necessários, ... somente ... necessários, ... apenas ... essenciais,
]

# These turn a dialog down too. In a consent dialog they may store no refusal, so its preferences are tried first.
cancel: [
  cancel, "no", no thanks ..., no thank you ..., not now, not right now, not today, not interested, i'm not interested,
  never mind, later, maybe later, maybe next time, remind me later, ask me later, i don't want ..., no i don't want ...,
  i dont want ..., i do not want ..., i don't need ..., continue without ..., play without ..., proceed without ...,
  continue as guest, continue as a guest, play as guest, play as a guest,
  abbrechen, nein, nein danke, später, vielleicht später, nicht jetzt, jetzt nicht, ich möchte kein* ...,
  ich möchte nicht ..., ich will kein* ..., ich will nicht ..., weiter ohne ..., ohne ... fortfahren, fortfahren ohne ...,
  annuler, non, non merci, plus tard, pas maintenant, je ne veux pas ..., je ne souhaite pas ..., continuer sans ...,
  cancelar, no gracias, ahora no, más tarde, no quiero ..., continuar sin ..., seguir sin ...,
  annulla, no grazie, non ora, più tardi, non voglio ..., continua senza ..., continuare senza ...,
  annuleren, annuleer, nee, nee bedankt, nee dank je, nee liever niet, niet nu, misschien later, ik wil geen ...,
  ik wil niet ..., doorgaan zonder ..., ga door zonder ..., verder zonder ...,
  não, não obrigad*, agora não, mais tarde, não quero ..., continuar sem ...,
]

# These go on, and may agree by doing so. One is clicked only if it is its dialog's one control.
proceed: [ok ..., okay ..., got it, continue, continue to site, understood]

# These close a dialog, as its cross does.
close: [
  x, esc, close ..., dismiss ..., ... close, ... close button, ... close btn, ... close icon, ... dismiss, skip, skip ad,
  skip ads, skip advertisement, skip for now, skip this, skip this ad, skip this step, skip intro*, skip tutorial,
  skip video, skip sign in, skip sign up, skip to game, skip to the game, continue to game, continue to the game,
  continue to puzzle, continue to the puzzle, continue to *rdle, don't show again, don't show this again,
  schließen, überspringen, fermer, ignorer, passer, cerrar, omitir, saltar, chiudi, salta, sluiten, overslaan, fechar,
  pular,
]

# These lead to more reading or to settings. As links, or beside the Play button of a start screen, they are no answer to
# a question.
menu: [how to play, help, rules, instructions, tutorial, about, learn more, read more, privacy ..., terms ..., settings,
  options, stats, statistics, hard, hard mode]

# A label starts the game if it is made of `start` and `filler` words, and perhaps the name of the mode that was asked
# for. `deal` words count too, except on an official site, where they could lead to another puzzle.
start: [play, playing, start, begin, go, enter, proceed, continue, ready]
deal: [new, random, easy, normal, medium, solo, single, guest, letter, letters, 5letter, 5letters]
filler: [let, i, m, s, click, tap, here, to, the, a, as, my, today, player, now, game, puzzle, word, guess, guessing, mode,
  "5", five, "*rdle"]

# These begin a new clause, so that "Reject and subscribe" is not taken for a refusal.
conjunctions: [and, or, with, und, oder, mit, et, ou, avec, "y", o, con, e, en, met, com]

# No control that goes on is clicked in a dialog whose text holds one of these.
consent_text: [cookie*, consent*, privacy, tracking, datenschutz*, einwilligung*, confidentialité, privacidad*, consenso,
  toestemming]
selling_text: [subscri*, per month, per week, per year, free trial, password, abonn*, suscri*, abbona*, assinatura]
