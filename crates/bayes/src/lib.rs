//! Naive Bayes and NB-SVM on sparse rows, for many labels at once.
