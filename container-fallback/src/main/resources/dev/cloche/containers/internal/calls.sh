# Joins the pipes of the task whose folder is $1 to this connection. collect.sh ends it.
echo $$ >"$1/channel"
cat <>"$1/calls" &
cat 1<>"$1/replies"
kill $!
