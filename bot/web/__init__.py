"""The web page that `autordle app` serves. Like the commands, it only asks `Home` and hands the result to a view."""
