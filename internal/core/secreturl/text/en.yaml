secreturl.enter_whole: This URL has *** in place of a hidden part. Enter the whole URL.
